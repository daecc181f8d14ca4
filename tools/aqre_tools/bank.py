"""The command `python -m aqre_tools.bank`."""

from aqre_tools.levels.bank import main

if __name__ == "__main__":
    main()
