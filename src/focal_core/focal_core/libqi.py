"""The qi package. A program that uses it imports this module before any that loads Pinocchio.

Each brings its own Boost, and the first to load lends the other some symbols. Pinocchio works
with qi's; with Pinocchio's, qi never connects.
"""

import sys

if "pinocchio" in sys.modules and "qi" not in sys.modules:
    raise ImportError("import focal_core.libqi before pinocchio, or qi cannot connect")

import qi

# Its failures reach us as exceptions, and its log could quote a login.
qi.logging.setLevel(qi.logging.SILENT)

__all__ = ["qi"]
