"""k-means from scratch. To read what to do, run: check task"""


def distances(points, centres): ...  # replace the dots with your code


def assign(points, centres): ...  # replace the dots with your code
