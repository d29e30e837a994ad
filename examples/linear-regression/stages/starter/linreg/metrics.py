"""Stage 1: how good a prediction is. To read what to do, run: check task 1"""
