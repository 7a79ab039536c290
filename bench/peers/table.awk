# Prints the table of results, and fails if an engine's sprites differ too much from this engine's.
# Each input line has a scene, an engine's name, and the figures that harness.h describes.
# The first line must be this engine's plain fountain, with which the others are compared.

function near(got, want, tolerance) {
	return got >= want * (1 - tolerance) && got <= want * (1 + tolerance)
}

function expect(ok, what) {
	if (ok) return
	printf "%s ran another workload in '%s' (%s): %s\n", $2, $1, what, $0 > "/dev/stderr"
	failed = 1
}

NR == 1 {
	live = $4
	height = $6
	spread = $7
	width = $8
	printf "%-11s %-15s %7s %12s %13s %11s\n", "scene", "contender", "sprites", "ns a sprite", "time / anime", "rank error"
}

{ scene = ($1 == "guaranteed") ? "sorted" : $1 }

$2 == "anime" { ours[scene] = $3 }

{
	expect(near($4, live, 0.005), "live count")
	expect($5 > 0.9, "share of sprites that moved")
	expect(near($8, width, 0.05), "width")
	if (scene == "plain" || scene == "sorted") {
		expect(near($6, height, 0.05), "height")
		expect(near($7, spread, 0.05), "spread")
	}
	ratio = (scene in ours) ? sprintf("%.2f", $3 / ours[scene]) : "-"
	error = (scene == "sorted") ? sprintf("%.1f", $9) : "-"
	printf "%-11s %-15s %7d %12.2f %13s %11s\n", $1, $2, $4, $3, ratio, error
}

END { exit failed }
