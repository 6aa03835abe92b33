# Ratings become percentages along curves made of segments:
#
#     percent = Yo + 1 / (1 + K / (rating / level - Xo))
#
# Yo and Xo are the height and the width of the segments before. In curves.csv a
# segment climbs from `start` to `end`. A curve's last end is its cap, and a
# curve whose last end is empty has none.

load("@common/figures.star", "figure")

def read_curves(rows):
    """Joins a table of segments into curves, by name."""
    curves = {}
    for name, row in rows.items():
        curve = curves.setdefault(row.curve, state(segments = [], cap = 0, width = 0))
        check_segment(name, row, curve.cap)
        curve.segments.append(state(xo = curve.width, yo = row.start, k = row.k))
        curve.cap = row.end
        if row.end != None:
            height = row.end - row.start
            curve.width += row.k * height / (1 - height)
    return curves

def check_segment(name, row, reached):
    for column in ["start", "end", "k"]:
        figure(row, column, "curve segment %r" % name)
    if reached == None:
        fail("curve segment %r follows one that never ends" % name)
    if row.start != reached:
        fail("curve segment %r starts at %s, but the %s curve has reached %s" % (name, row.start, row.curve, reached))
    if row.end != None and (row.end <= row.start or row.end - row.start >= 1):
        fail("curve segment %r must climb by more than 0 and less than 1, not from %s to %s" % (name, row.start, row.end))
    if not row.k:
        fail("curve segment %r needs a k above 0" % name)

CURVES = read_curves(table("curves.csv"))

def percent(curve, rating, level, cap = None):
    """What a rating is worth, as a fraction. `cap` moves the curve's own cap."""
    x = max(0, rating) / level
    xo, yo, k = 0, 0, curve.segments[0].k
    for segment in curve.segments[1:]:
        if x >= segment.xo:
            xo, yo, k = segment.xo, segment.yo, segment.k
    height = yo + (x - xo) / (x - xo + k)
    cap = curve.cap if cap == None else cap
    return height if cap == None else min(height, cap)
