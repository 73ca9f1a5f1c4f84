"""Installs Windows' Python, from conda-forge, into the folder given."""

import asyncio
import sys

from rattler import Platform, install, solve


async def install_python(prefix: str) -> None:
    # Later versions ask WMI for the platform, which crashes Wine 8.
    packages = await solve(["conda-forge"], ["python 3.11.*"], platforms=["win-64", "noarch"])
    await install(packages, prefix, platform=Platform("win-64"), show_progress=False)


if __name__ == "__main__":
    asyncio.run(install_python(sys.argv[1]))
