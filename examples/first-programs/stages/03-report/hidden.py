from checker.cases import Program

# Typed input has no second draw, so this case is what fails a program that prints the visible answers.
another_class = Program(
    "another class",
    "marks.py",
    stdin="6\nIvo 40\nJun -3\nKai 77\nLea 40\nMo 8\nNia 59\n",
    compare="lines",
    weight=2,
)
