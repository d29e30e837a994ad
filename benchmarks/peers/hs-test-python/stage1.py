import re

from hstest import CheckResult, StageTest, TestedProgram, dynamic_test

EXPECTED = [0.38601, 0.99885, 0.03703, 0.12322, 0.26804, 0.47657, 0.91722, 0.878, 0.0193, 0.07406]


class Stage1(StageTest):
    @dynamic_test(time_limit=60_000)
    def printout(self):
        got = [float(number) for number in re.findall(r"0\.\d+", TestedProgram("logistic").start())]
        right = len(got) == 10 and all(abs(a - b) < 1e-5 for a, b in zip(got, EXPECTED, strict=True))
        return CheckResult(right, "The probabilities are wrong.")


if __name__ == "__main__":
    raise SystemExit(abs(Stage1().run_tests()[0]))
