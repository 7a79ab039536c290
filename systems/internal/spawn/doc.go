package spawn
