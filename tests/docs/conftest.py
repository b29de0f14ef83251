import sys
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"

# As when a script in docs/ is run.
sys.path.insert(0, str(DOCS))
