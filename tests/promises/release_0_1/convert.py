"""A program that uses the Python names of the release."""

import logging

import markdown

from mkdocs_accelerate_diff import setup
from mkdocs_accelerate_diff.hosts.markdown.extension import AccelerateDiffExtension
from mkdocs_accelerate_diff.hosts.mkdocs.plugin import AccelerateDiffPlugin

assert callable(setup) and callable(AccelerateDiffPlugin)
logging.basicConfig(format="%(levelname)s %(name)s %(message)s")
options = {"examples_dir": "lessons", "labels": {"error": "«error»"}}
page = "<accelerate-example: cart>\n\n<accelerate-example: misspelt>"
print(markdown.markdown(page, extensions=["accelerate_diff"], extension_configs={"accelerate_diff": options}))
print(markdown.markdown(page, extensions=[AccelerateDiffExtension(**options)]))
