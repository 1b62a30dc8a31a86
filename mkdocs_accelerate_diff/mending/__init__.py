"""Makes the corrections of `check --fix` in users' files, and changes no other byte.

- fix: what a check proposes, in terms of a line of code.
- edit: a change to a line as its file holds it, with any marker, prompt or margin in front (the lead).
- mend: the edits that one fix needs. It is sure if checking again shows its problems gone and none added.
"""
