"""Install pixi from conda-forge into the folder named on the command line."""

import asyncio
import os
import sys

import rattler


async def install(folder: str) -> None:
    records = await rattler.solve(
        ["conda-forge"], ["pixi 0.69.*"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, folder)


asyncio.run(install(sys.argv[1]))
# rattler's threads can abort an interpreter that is shutting down.
os._exit(0)
