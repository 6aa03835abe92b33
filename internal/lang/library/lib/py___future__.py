"""Features that Python 3 has anyway. Annotations are never evaluated."""

__all__ = ["absolute_import", "annotations", "division", "print_function", "unicode_literals"]

absolute_import = annotations = division = print_function = unicode_literals = None
