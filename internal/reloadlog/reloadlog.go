// Package reloadlog lets package watch tell which version of its files a world was last reloaded with.
//
// A world holds a Log, and saves and restores it with the rest of its state. So after a Restore that
// undoes a reload, the log shows the older version, and after one that doesn't, it shows the same one.
package reloadlog

import "maps"

// A Source stands for one set of watched files. Its address identifies it in a Log.
type Source struct {
	// Version counts the saves of the files that have been taken up.
	Version uint64
}

// A Log holds the version of each source that a world was last reloaded with. Assigning it makes a copy.
// It has no exported methods, so that embedding it adds nothing to the world's API.
type Log struct {
	// versions is shared between copies, so it is replaced and never changed.
	versions map[*Source]uint64
}

// A World is any type that embeds a Log.
type World interface{ log() *Log }

func (l *Log) log() *Log { return l }

// UpToDate reports whether a world has the source's latest version. Every world has version 0.
func UpToDate(world World, source *Source) bool {
	return world.log().versions[source] == source.Version
}

// Record notes that a world now has the source's latest version.
func Record(world World, source *Source) {
	versions := map[*Source]uint64{}
	maps.Copy(versions, world.log().versions)
	versions[source] = source.Version
	world.log().versions = versions
}
