uniform vec3 grid; // where two lines cross, and the spacing
uniform int footprintCount;
uniform vec3 footprints[4];
uniform vec3 horizon, zenith;
uniform bool brickWall, brickFloor; // a 2D effect's floor stands behind it
in vec4 nearPoint, middlePoint;
out vec4 color;

// The wall is a ring, of which only the far side is seen, so it is behind the effect from any angle.
const float wallRadius = 2.4, bricksAround = 56.0;
const vec2 brick = vec2(6.2831853 * wallRadius / bricksAround, 0.11);

// cell is the position in bricks, and pixel is the size of a pixel in bricks.
float brickAlbedo(vec2 cell, vec2 pixel) {
	cell.x = mod(cell.x + 0.5 * floor(cell.y), bricksAround);
	vec2 joints = clamp((0.005 / brick - abs(fract(cell + 0.5) - 0.5)) / pixel + 0.8, 0.0, 1.0);
	vec2 which = mod(floor(cell), 64.0);
	float tone = 0.62 + 0.36 * fract(dot(which, vec2(0.618, 0.271)) * (1.0 + which.y));
	return mix(0.7, tone * (1.0 - 0.7 * max(joints.x, joints.y)), max(1.0 - 2.0 * pixel.y, 0.0));
}

// withWall returns the colour that a ray sees, with the wall drawn over it. The wall fades into the sky as it rises.
vec3 withWall(vec3 seen, vec3 start, vec3 ray) {
	float level = max(dot(ray.xz, ray.xz), 1e-9), nearest = -dot(start.xz, ray.xz) / level;
	float inside = nearest * nearest - (dot(start.xz, start.xz) - wallRadius * wallRadius) / level;
	vec3 hit = start + ray * (nearest + sqrt(max(inside, 0.0)));
	vec2 cell = vec2(atan(hit.x, -hit.z) * wallRadius, hit.y) / brick;
	// The pixel's size is taken from the position, because the angle jumps once on the way round the ring.
	vec2 pixel = max(vec2(length(fwidth(hit.xz)), fwidth(hit.y)) / brick, 1e-6);
	float albedo = brickAlbedo(cell, pixel) * (0.6 + 0.4 * smoothstep(0.0, 0.3, hit.y));
	float shown = clamp(cell.y / pixel.y + 0.5, 0.0, 1.0) * (1.0 - smoothstep(1.5, 4.0, hit.y)) * smoothstep(0.0, 1.0, inside);
	return mix(seen, shade(hit, normalize(vec3(-hit.x, 1, -hit.z)), albedo), shown);
}

void main() {
	vec3 start = nearPoint.xyz / nearPoint.w;
	vec3 ray = normalize(middlePoint.xyz / middlePoint.w - start);
	vec3 hit = start + ray * (start.y / max(-ray.y, 1e-4));

	vec2 cell = (hit.xz - grid.xy) / grid.z;
	vec2 pixel = max(fwidth(cell), 1e-6);
	vec2 lines = max(1.0 - abs(fract(cell + 0.5) - 0.5) / pixel, 0.0) * max(1.0 - 6.0 * pixel, 0.0);
	float albedo = 0.5 + 0.13 * max(lines.x, lines.y);
	if (brickFloor) {
		albedo = 0.8 * brickAlbedo(hit.xz / brick, max(fwidth(hit.xz) / brick, 1e-6));
	}
	for (int i = 0; i < footprintCount; i++) {
		float away = distance(hit.xz, footprints[i].xy + vec2(0.04, -0.03)) / footprints[i].z;
		albedo *= 0.4 + 0.6 * smoothstep(0.6, 2.0, away);
	}

	vec3 sky = mix(horizon, zenith, smoothstep(0.0, 0.3, ray.y));
	// The sky has no distance, so it is fogged as if it were a dome this many radii deep in the fog.
	float skyFog = min(8.0 * fogPerUnit, 1.0);
	float clarity = ray.y < 0.0 ? exp(-dot(hit.xz, hit.xz) / 30.0) : 0.0;
	vec3 seen = mix(fogged(onTarget(sky), skyFog), shade(hit, vec3(0, 1, 0), albedo), clarity);
	if (brickWall) {
		seen = withWall(seen, start, ray);
	}
	color = vec4(seen, 1);
}
