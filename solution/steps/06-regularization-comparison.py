import matplotlib.pyplot as plt
import pandas as pd
from sklearn.metrics import accuracy_score, classification_report
from sklearn.preprocessing import StandardScaler


def weights_of(model):
    if hasattr(model, "intercept_"):  # scikit-learn keeps the bias apart
        return np.ravel(model.coef_)
    return model.coef_[1:] if model.fit_intercept else model.coef_


def compare_regularization(models, X, y):
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.2, random_state=42)
    scaler = StandardScaler().fit(X_train)
    X_train, X_test = scaler.transform(X_train), scaler.transform(X_test)

    scores, reports, zeros, weights = {}, {}, {}, {}
    plt.figure()
    for name, model in models.items():
        model.fit(X_train, np.asarray(y_train))
        predicted = model.predict(X_test)
        scores[name] = accuracy_score(y_test, predicted)
        reports[name] = classification_report(y_test, predicted, output_dict=True)
        weights[name] = weights_of(model)
        zeros[name] = int(np.sum(weights[name] == 0))
        plt.plot(np.abs(weights[name]), label=name)
    plt.xlabel("feature")
    plt.ylabel("size of weight")
    plt.legend()

    table = pd.DataFrame(weights, index=X.columns)
    return {"accuracy": scores, "report": reports, "zeros": zeros, "coefficients": table}
