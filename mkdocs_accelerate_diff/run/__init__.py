"""Runs examples. Only `record` and `check --run` get here; a build never does.

- plan: the files to write for one side of an example, and which of them to start.
- script: a Python file to start. Its pieces are the diffs that run one after another in its namespace.
- scratch folder: the temporary folder of one execution. The example's files are in its `work` folder.
- bench: the settings that all runs of a project share.
- capture: what one side printed and drew, tidied for a record.
"""
