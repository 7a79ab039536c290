// Each item of these tables is two texels. Those that hold packed integers are integer textures, since a float texture might change their bits.
uniform isampler2D instances; // of drawlist.Instance
uniform isampler2D materials; // of materialRow
uniform sampler2D planes;     // of drawlist.Plane

// indexOf returns the index of an instance's plane or knot, given the bits of its angle. It repeats drawlist.Instance.Index.
int indexOf(int angleBits) {
    return angleBits - (1 << 23);
}

// colorOf repeats drawlist.Contents.Color, given an instance's second texel.
vec4 colorOf(ivec4 rest) {
    return vec4(unpackBytes(rest.w)) / float(unpackShorts(texelFetch(materials, tableTexel(unpackShorts(rest.z).y, 0), 0).z).y);
}
