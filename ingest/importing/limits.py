"""How large an imported reply or JSON file may be. `sheets.limits` has those of tables."""

REPLY_CHARACTERS = 1_000_000
REPEAT = 1_000_000
JSON_BYTES = 20_000_000
