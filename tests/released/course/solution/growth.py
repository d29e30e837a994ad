def population(start, rate, years):
    for _ in range(years):
        start = rate * start * (1 - start)
    return start
