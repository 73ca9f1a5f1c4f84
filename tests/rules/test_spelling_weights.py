"""What the fitted weights must say. After a refit, read the differences before accepting them."""

import re

import pytest

from clusterls.scoring.scorer import load_model
from support import REPOSITORY, TOPICS, python_classes

MODELS = ("misspelled-word", "mistaken-word", "word-spelling", "word-form", "word-order")
RULES = ("misspelled-word", "word-variant", "word-order")
