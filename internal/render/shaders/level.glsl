// levelFor chooses a mip level for a pixel that spans so many texels across and down, in the same way as mipmap.Layout.Level.
// It clamps to 0 because a driver's log2(1) may be slightly negative.
float levelFor(vec2 spans, int lastLevel) {
    float span = max(max(min(spans.x, spans.y), max(spans.x, spans.y) / 2.0), 1.0);
    return clamp(log2(span), 0.0, float(max(lastLevel, 0)));
}
