package main

// sortKernels do the parts of the depth sort that treat every sprite alike.
func sortKernels() []*kernel {
	return []*kernel{
		define("Quantize", "writes depth × scale + offset, less 2²³ and held from 0 to most. A NaN gives most.\n"+
			"The three numbers are the lanes of cells.", func(k *kernel) {
			keys, depths, cells := k.columns("keys"), k.columns("depths"), k.table("cells")
			cell := depths.float(0).times(cells.uniform(0, 0)).plus(cells.uniform(0, 1))
			// From 2²³ up, a float is a whole number in its low bits.
			keys.set(0, cell.min(cells.uniform(0, 2).offset(1<<23)).max(k.number(1<<23)).bits().masked(1<<23-1))
		}),
		define("Untag", "writes the masked bits of items, and finds those whose other bits are the same in others.\n"+
			"It also finds those whose masked bits are from least to most.", func(k *kernel) {
			out, items, others := k.columns("out"), k.columns("items"), k.scratch("others")
			tied, within, mask, least, most := k.rowSet("tied"), k.rowSet("within"), k.whole("mask"), k.whole("least"), k.whole("most")
			item := items.int(0)
			index := item.and(mask)
			out.set(0, index)
			tied.flag(item.or(mask).equal(others.int(0).or(mask)))
			within.flag(index.max(least).min(most).equal(index))
		}),
	}
}
