uniform sampler2D light;

// The sub blend can leave negative light, and many glows together can overflow to infinity or NaN.
vec3 lightAt(ivec2 pixel) {
	vec3 c = texelFetch(light, min(pixel, textureSize(light, 0) - 1), 0).rgb;
	return clamp(mix(c, vec3(0), isnan(c)), 0.0, 6e4);
}

// spill is the part of a pixel's light that the bloom spreads: a share of what a screen can't show.
// It levels off, so that one searing pixel doesn't flash as a blob.
vec3 spill(vec3 c) {
	const float share = 0.4, most = 6.0;
	float spilt = share * max(peak(c) - 1.0, 0.0);
	return c * (spilt / ((1.0 + spilt / most) * max(peak(c), 1.0)));
}
