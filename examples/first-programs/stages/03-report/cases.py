from checker.cases import Program

# Each expected output is what solution/marks.py prints for that input.
three_students = Program("three students", "marks.py", stdin="3\nNoor 62\nAda 91\nBen 62\n", compare="lines")
short_and_long = Program(
    "marks of 1 to 3 digits", "marks.py", stdin="3\nEli 9\nDara 100\nChen 80\n", compare="lines"
)
# A program that only prints "No marks." passes this one, so it earns points only beside another.
no_students = Program("no students", "marks.py", stdin="0\n", compare="lines", guard=True)
