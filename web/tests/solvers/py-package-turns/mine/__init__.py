from .engine import load, simulate

__all__ = ["load", "simulate"]
