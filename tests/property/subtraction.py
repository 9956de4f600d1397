"""What a reader of a suppressed table can work out."""


def assert_protected(total, parts, most=15):
    """Each is a pair of the true count and what was published, None if hidden."""
    for count, shown in [total, *parts]:
        assert shown in (None, count) and (shown is None or not 1 <= count <= most), (total, parts)
    hidden = sum(shown is None for _, shown in parts)
    if total[1] is None:
        assert hidden, ("the parts add up to the hidden total", total, parts)
    elif hidden:
        rest = total[1] - sum(shown or 0 for _, shown in parts)
        assert rest > most, ("the hidden parts are together a small count", total, parts)
        # A hidden part is at least 1, and the reader may rightly guess that all of them are small.
        all_small = all(count <= most for count, shown in parts if shown is None)
        for ceiling in (rest, most if all_small else rest):
            possible = [x for x in range(1, ceiling + 1) if hidden - 1 <= rest - x <= (hidden - 1) * ceiling]
            assert len(possible) != 1, ("a hidden part can be only one number", total, parts)
