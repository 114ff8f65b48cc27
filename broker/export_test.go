package broker

// Unguarded returns a broker that stops nothing, to prove that a test's way
// to buy does buy. Only tests can make one.
func Unguarded(config Config) *Broker {
	config.unguarded = true
	return New(config)
}
