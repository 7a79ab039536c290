// Package glrecord records the calls that go-gl's v4.1-core package makes to the driver, and passes them on. It works only on Linux.
package glrecord
