// itemsPerRow must match shaders.ItemsPerRow.
const int itemsPerRow = 1024, texelsPerItem = 2;

ivec2 tableTexel(int item, int part) {
    return ivec2(item % itemsPerRow * texelsPerItem + part, item / itemsPerRow);
}

// narrowTexel is tableTexel for a table whose items are one texel each.
ivec2 narrowTexel(int item) {
    return ivec2(item % itemsPerRow, item / itemsPerRow);
}

ivec2 unpackShorts(int word) {
    return ivec2(word, word >> 16) & 0xffff;
}

ivec4 unpackBytes(int word) {
    return ivec4(word, word >> 8, word >> 16, word >> 24) & 0xff;
}

// unpackPlace returns a sheet's x, y and layer in the atlas, and its last mip level or -1 for nearest sampling.
ivec4 unpackPlace(ivec2 words) {
    // Shifting the top byte down keeps the last level's sign.
    return ivec4(unpackShorts(words.x), unpackShorts(words.y).x, words.y >> 24);
}
