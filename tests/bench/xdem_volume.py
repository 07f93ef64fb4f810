"""Usage: xdem_volume.py BEFORE AFTER. Prints xdem's shift east and north, and the net volume."""
import sys

import xdem


def main() -> None:
    reference, later = (xdem.DEM(path) for path in sys.argv[1:3])
    fitted = xdem.coreg.NuthKaab().fit(reference, later, random_state=0)
    net_m3 = (fitted.apply(later) - reference).data.sum() * reference.res[0] * reference.res[1]
    matrix = fitted.to_matrix()
    print(matrix[0, 3], matrix[1, 3], net_m3)


if __name__ == "__main__":
    main()
