from .metrics import mean_squared_error, r_squared
from .model import LinearRegression
from .rents import predict_rents, standardize
