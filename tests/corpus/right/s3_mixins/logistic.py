import sys

import config
from base import Predictor
from training import LogLossMixin, MSEMixin


class CustomLogisticRegression(MSEMixin, LogLossMixin, Predictor):
    pass


model = CustomLogisticRegression(l_rate=config.L_RATE, n_epoch=config.EPOCHS)
model.fit_log_loss(config.X_train, config.y_train)
correct = sum(int(a == b) for a, b in zip(model.predict(config.X_test), config.y_test))
print({"coef_": model.coef_, "accuracy": correct / len(config.y_test)})
sys.exit(0)
