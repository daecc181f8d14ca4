"""Compiles the languages' catalogues whenever the game is built or installed."""

import runpy

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Catalogues(BuildHookInterface):
    def initialize(self, version, build_data):
        runpy.run_path(f"{self.root}/tools/aqre_tools/translations.py")["compile_all"]()
        build_data["artifacts"].append("*.mo")
