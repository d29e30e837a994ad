from .model import CustomLogisticRegression

__all__ = ["CustomLogisticRegression"]
