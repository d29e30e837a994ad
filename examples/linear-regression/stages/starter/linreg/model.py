"""Stage 2: a line, fitted by gradient descent. To read what to do, run: check task 2"""
