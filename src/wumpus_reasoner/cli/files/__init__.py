"""The commands that write world files: `generate` and `convert`.

outputs  standard output, a file or a folder, written whole or not at all
"""
