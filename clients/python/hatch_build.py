"""In a checkout, `trueup/` is two folders up. A source archive holds a copy beside this file."""

from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SharedPackage(BuildHookInterface):
    def initialize(self, version, build_data):
        if not Path(self.root, "trueup").is_dir():
            build_data["force_include"][str(Path(self.root).parents[1] / "trueup")] = "trueup"
