"""Yacht's scenes and words."""
