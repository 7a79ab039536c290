uniform sampler2D level;
uniform float leastAlpha;
out vec4 color;

// What a screen can show is left alone. Brighter light keeps its hue, and pales toward white.
vec3 toned(vec3 c) {
	float top = max(peak(c), 1.0), over = top - 1.0;
	vec3 hue = c / top;
	// The weaker channels rise toward the strongest. They rise faster in a warm colour, so that a flame pales through yellow and
	// not pink.
	float drift = mix(1.2, 4.0, hue.r * (1.0 - hue.b));
	hue = 1.0 - pow(max(1.0 - hue, 1e-9), vec3(1.0 + drift * over / (over + 0.8)));
	return mix(hue, vec3(1), over * over / (over * over + 24.0));
}

void main() {
	vec3 own = lightAt(ivec2(gl_FragCoord.xy));
	vec3 bloom = texture(level, 0.5 * gl_FragCoord.xy / vec2(textureSize(level, 0))).rgb;
	vec3 shown = encoded(toned(own - spill(own) + bloom));
	// A picture can't hold light without alpha, so added light gets the least alpha that carries it.
	color = vec4(shown, max(max(leastAlpha, peak(shown)), texelFetch(light, ivec2(gl_FragCoord.xy), 0).a));
}
