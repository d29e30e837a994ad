"""How much of a class the ten largest groups of failures hold.

python benchmarks/groups.py DIR    # the folder that `check grade --out DIR` wrote
"""

import re
import sys
from pathlib import Path

page = Path(sys.argv[1], "index.html").read_text(encoding="utf-8")
failing = re.search(r"of the (\d+) with failing code", page)
if not failing:
    sys.exit("No submission has failing code.")
groups = re.findall(r'<p class="members">(.*?)</p>', page, re.DOTALL)[:10]
held = len(set(re.findall(r'href="(.*?)"', "".join(groups))))
print(
    f"{held} of {failing[1]} failing submissions ({held / int(failing[1]):.0%}) are in these {len(groups)} groups"
)
