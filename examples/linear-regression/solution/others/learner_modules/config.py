import json, os
with open(os.path.join(os.path.dirname(__file__), "settings.json")) as f:
    SETTINGS = json.load(f)
