int guess(const int counts[2]);
