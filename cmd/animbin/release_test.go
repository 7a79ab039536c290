package main

const releaseDir = "../../testdata/release/"
