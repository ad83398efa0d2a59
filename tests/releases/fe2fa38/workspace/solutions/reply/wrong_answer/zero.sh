#!/bin/sh
read -r n; echo 0
