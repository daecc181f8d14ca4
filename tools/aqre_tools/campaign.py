"""The command `python -m aqre_tools.campaign`."""

from aqre_tools.levels.campaign import main

if __name__ == "__main__":
    main()
