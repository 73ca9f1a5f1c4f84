"""Installs programs from conda-forge into a folder."""

import argparse
import asyncio
import os

from rattler import Platform, VirtualPackage, install, solve


async def install_packages(folder: str, specs: list[str], platform: str) -> None:
    machine = VirtualPackage.detect()
    packages = await solve(["conda-forge"], specs, platforms=[platform, "noarch"], virtual_packages=machine)
    await install(packages, folder, platform=Platform(platform), show_progress=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder")
    parser.add_argument("specs", nargs="+")
    parser.add_argument("--platform", default=str(Platform.current()))
    asyncio.run(install_packages(**vars(parser.parse_args())))
    os._exit(0)  # On a busy machine, rattler's threads can abort the interpreter while it shuts down.
