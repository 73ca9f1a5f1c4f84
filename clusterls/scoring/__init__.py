"""From a rule's candidates to findings: features to a probability, vetoes, and severity."""
