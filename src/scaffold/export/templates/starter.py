"""Starts the program in source/."""

import os
import runpy
import sys

source = os.path.join(os.path.dirname(os.path.abspath(__file__)), "source")
sys.path.append(source)
runpy.run_path(os.path.join(source, "MAIN"), run_name="__main__")
