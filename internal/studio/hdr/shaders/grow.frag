uniform sampler2D level;
out vec4 color;

// Four filtered samples smooth the creases that a single one would leave.
void main() {
	vec2 texel = 1.0 / vec2(textureSize(level, 0));
	vec2 at = 0.5 * gl_FragCoord.xy * texel, d = 0.5 * texel;
	color = (texture(level, at - d) + texture(level, at + d) + texture(level, at + vec2(d.x, -d.y)) + texture(level, at + vec2(-d.x, d.y))) / 4.0;
}
