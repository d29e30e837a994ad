"""The marks of a class."""


def lowest_and_highest(marks: list[int]) -> tuple[int, int]:
    lowest = highest = marks[0]
    for mark in marks:
        if mark < lowest:
            lowest = mark
        if mark > highest:
            highest = mark
    return lowest, highest


def ranking(students: list[tuple[str, int]]) -> list[tuple[str, int]]:
    ranked: list[tuple[str, int]] = []
    for name, mark in students:
        place = 0
        while place < len(ranked) and ranked[place][1] >= mark:
            place += 1
        ranked.insert(place, (name, mark))
    return ranked


def main() -> None:
    count = int(input("How many students? "))
    students = []
    for _ in range(count):
        name, digits = input("Name and mark: ").split()
        students.append((name, int(digits)))

    if not students:
        print("No marks.")
        return
    for place, (name, mark) in enumerate(ranking(students), start=1):
        print(f"{place}. {name} {mark}")
    total = sum(mark for name, mark in students)
    print(f"Mean: {total / count:.1f}")


if __name__ == "__main__":
    main()
