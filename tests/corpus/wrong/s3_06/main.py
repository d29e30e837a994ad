from sklearn.datasets import load_breast_cancer
from sklearn.metrics import accuracy_score
from sklearn.model_selection import train_test_split

from classifier import CustomLogisticRegression

if __name__ == "__main__":
    X, y = load_breast_cancer(return_X_y=True, as_frame=True)
    X = X[["worst concave points", "worst perimeter", "worst radius"]]
    X = (X - X.mean()) / X.std()
    X_train, X_test, y_train, y_test = train_test_split(X, y, train_size=0.8, random_state=43)
    model = CustomLogisticRegression(n_epoch=1000)
    model.fit_log_loss(X_train, y_train)
    print({"coef_": model.coef_, "accuracy": accuracy_score(y_test, model.predict(X_test))})
