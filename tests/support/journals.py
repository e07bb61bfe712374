"""Journal lines written without a collection."""

import json


def entry(number, text="Yes", **changes):
    return {
        "id": f"{number:032x}",
        **dict.fromkeys(("model", "instrument", "item", "condition", "setup", "endpoint"), "x"),
        **{"template": "t", "item_version": "v", "language": "en", "wording": "original"},
        **{"repeat": number, "scale": "yes_no", "options": {"Yes": 100, "No": 0}, "markers": {}},
        "design": {"kind": "control"},
        "request": {"temperature": 0, "messages": [{"role": "user", "content": "Well?"}]},
        "reply": {"text": text},
        "collected_at": "2026-01-01T02:00:00.000001+02:00",
        **changes,
    }


def line(*arguments, **changes):
    return json.dumps(entry(*arguments, **changes)).encode() + b"\n"


def write(space, name, content):
    path = space.raw / "replies" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path
