#!/bin/sh
read -r a b && [ "$a" -ge 0 ] && [ "$b" -ge 0 ]
