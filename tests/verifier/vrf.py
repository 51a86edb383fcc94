"""ECVRF-EDWARDS25519-SHA512-TAI of RFC 9381, checking only. It is slow, and handles no secrets."""

from hashlib import sha512

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
D = -121665 * pow(121666, -1, P) % P
SUITE = b"\x03"

Point = tuple[int, int]
ZERO: Point = (0, 1)


def add(a: Point, b: Point) -> Point:
    cross = D * a[0] * a[1] * b[0] * b[1] % P
    x = (a[0] * b[1] + a[1] * b[0]) * pow(1 + cross, -1, P)
    y = (a[1] * b[1] + a[0] * b[0]) * pow(1 - cross, -1, P)
    return x % P, y % P


def times(n: int, point: Point) -> Point:
    total = ZERO
    for bit in bin(n)[2:]:
        total = add(total, total)
        total = add(total, point) if bit == "1" else total
    return total


def minus(a: Point, b: Point) -> Point:
    return add(a, (-b[0] % P, b[1]))


def encode(point: Point) -> bytes:
    return (point[1] | (point[0] & 1) << 255).to_bytes(32, "little")


def decode(data: bytes) -> Point | None:
    """As RFC 8032 has it, so only a point's one spelling is taken."""
    odd, y = divmod(int.from_bytes(data, "little"), 2**255)
    square = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(square, (P + 3) // 8, P)
    if x * x % P != square:
        x = x * pow(2, (P - 1) // 4, P) % P
    point = (x if x & 1 == odd else -x % P, y % P)
    return point if x * x % P == square and encode(point) == data else None


def suite_hash(purpose: int, data: bytes) -> bytes:
    return sha512(SUITE + bytes([purpose]) + data + b"\0").digest()


def output(key: bytes, message: bytes, proof: bytes) -> bytes | None:
    """The 64 bytes that the proof shows to be this key's for this message, if it holds."""
    base, public, gamma = decode(encode((0, 4 * pow(5, -1, P) % P))), decode(key), decode(proof[:32])
    challenge, answer = int.from_bytes(proof[32:48], "little"), int.from_bytes(proof[48:], "little")
    if base is None or public is None or gamma is None or answer >= ORDER or times(8, public) == ZERO:
        return None
    tries = (decode(suite_hash(1, key + message + bytes([count]))[:32]) for count in range(256))
    hashed = next(point for point in (times(8, each) for each in tries if each) if point != ZERO)
    u = minus(times(answer, base), times(challenge, public))
    v = minus(times(answer, hashed), times(challenge, gamma))
    if suite_hash(2, b"".join(map(encode, (public, hashed, gamma, u, v))))[:16] != proof[32:48]:
        return None
    return suite_hash(3, encode(times(8, gamma)))
