#!/bin/sh
read -r n; [ "$n" = 1 ] && n=0; echo $((2 * n))
