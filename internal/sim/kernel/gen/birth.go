package main

import "github.com/anime/anime/internal/sim/program"

// These are the indexes of kernel.Newborn's entries, when it is read as a table.
const (
	newbornOrigin = iota
	newbornSpacing
	newbornOffset
	newbornSpeed
	newbornColor
	newbornSprite
	newbornIdentity
)

// These are the indexes at which some of a block's core columns start, counted from its position.
const (
	coreSpeed         = 4
	coreColor         = 8
	coreSize          = 12
	coreImage         = 15
	coreRNG           = 17
	coreEffect        = 18
	coreSerial        = 19
	corePreviousColor = 24
)

func birthKernels() []*kernel {
	return []*kernel{
		define("Start", "gives new rows their core columns, from a Newborn. The columns from position\n"+
			"on are in the order of store.Core, and ordinals counts from 0.", start),
	}
}

func start(k *kernel) {
	position, ordinals, newborn := k.columns("position"), k.scratch("ordinals"), k.table("newborn")
	index := ordinals.int(0)
	ordinal := index.plus(newborn.uniform(newbornIdentity, 0).bits())
	place := newborn.uniformVec(newbornOrigin).along(newborn.uniformVec(newbornSpacing), ordinal.toFloat())
	for axis := range 3 {
		position.set(axis, place[axis].plus(newborn.uniform(newbornOffset, axis)))
	}
	position.set(angleLane, k.number(0))
	for lane := range 4 {
		position.set(coreSpeed+lane, newborn.uniform(newbornSpeed, lane))
		position.set(coreColor+lane, newborn.uniform(newbornColor, lane))
		position.set(coreSize+lane, newborn.uniform(newbornSprite, lane))
	}
	// This must give the same key as program.ChildKey.
	key := mix(ordinal.times(k.bits(program.Stride)).plus(newborn.uniform(newbornIdentity, 1).bits()).xor(k.bits(program.KeySalt)))
	position.set(coreRNG, key.xor(key.right(15)))
	position.set(coreEffect, newborn.uniform(newbornIdentity, 2))
	position.set(coreSerial, index.plus(newborn.uniform(newbornIdentity, 3).bits()))
}
