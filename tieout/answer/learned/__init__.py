"""The reader that is learned from examples: it ranks figures, then programs over them, or spans.

`training/reader` fits it. Whoever changes a feature here has to fit it again.
"""
